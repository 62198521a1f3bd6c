"""The routes and frames that docs/web.md promises, as a real server answers them."""

from rulekit.web.shelf import Shelf
from tests.web.serving import ask, in_thread, next_frame

FRAME_KEYS = {"view", "legal", "at", "over", "story", "events", "id", "status", "reason"}
"""A frame's other keys serve the bundled pages."""


def answers(folder):
    """Each route with its status, or each kind of frame, and the JSON that came."""
    with in_thread(folder, Shelf(())) as client:
        setup = {"variants": [], "options": {"target": 1}, "names": ["A", "B"], "players": 2}
        opened = client.post_table("pig", **setup, one_device=True)
        yield f"POST /api/tables with {', '.join(setup)}, one_device 200", opened.json()
        yield "POST /api/tables with clock 200", client.table("pig", clock=60)
        seats = [seat["token"] for seat in opened.json()["seats"]]

        def asked(method, route, token=seats[0], **body):
            answer = client.http.request(method, f"/api/seats/{token}{route}", json=body or None)
            name = f"{method} /api/seats/{{token}}{route} {answer.status_code}"
            kind = answer.headers["content-type"]
            return name, answer.json() if kind == "application/json" else {kind: None}

        yield from (asked("GET", route) for route in ("", "/rules", "/qr.svg"))
        yield asked("GET", "", "unknown")
        yield asked("POST", "/moves", opened.json()["spectator"]["token"], move="stop")
        yield asked("POST", "/rematch")
        at = client.position(seats[0])["at"]
        yield from (asked("POST", "/moves", move=move, at=at) for move in ("jump", "stop", "stop"))
        yield from _frames(client, seats[1])
        while to_move := client.position(seats[0])["view"]["to_move"]:
            client.play(seats[to_move[0]], client.position(seats[to_move[0]])["legal"][0])
        yield asked("POST", "/rematch")


def _frames(client, token):
    with client.socket(token) as mover, client.socket(token) as screen:
        table = next_frame(screen, "table")
        frames = [table] + [
            ask(mover, type="move", id=1, move=move, at=table["at"]) for move in ("jump", "stop")
        ]
        frames.append(next_frame(screen, "update"))
    for frame in frames:
        yield f"/api/seats/{{token}}/live {frame['type']}", dict.fromkeys(FRAME_KEYS & set(frame))
