import { parsed } from "./dom.js";

// The server's answer. A refusal is thrown, with the server's reason as its message.
export async function call(path, body) {
  const headers = { "content-type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, request);
    answer = parsed(await response.text());
  } catch {
    throw new Error("the server can't be reached");
  }
  if (!response.ok) throw new Error(answer.reason);
  return answer;
}
