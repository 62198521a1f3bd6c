"""A review as one HTML page, to send to someone who has never run rulekit."""

from collections.abc import Iterator

from rulekit import extras
from rulekit.analysis.reports.page import escaped, figures, page, table, worded
from rulekit.analysis.reviews import text
from rulekit.analysis.reviews.findings import percent
from rulekit.analysis.reviews.result import Review

_STYLE = """
ol { background: #fff; border: 1px solid #dde1e5; border-left: 5px solid #e08a1e;
  border-radius: 8px; padding: .9rem 1rem .9rem 2.3rem; font-size: 1.08rem; margin: 0 0 .6rem }
ol li + li { margin-top: .6rem }
dl { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)) }
dl div { background: #fff; border: 1px solid #dde1e5; border-radius: 8px; padding: .7rem 1rem }
dt { color: #4d5760; font-size: .9rem }
dd { margin: 0; font-size: 1.7rem; font-weight: 600; line-height: 1.25 }
.pair { display: grid; gap: 1rem; align-items: start;
  grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)) }
.pair .charts { display: block }
.pair .sheet { margin: 0; font-size: .92rem }
.pair thead th { white-space: normal; overflow-wrap: normal }
code { white-space: nowrap }
.pair th:first-child { min-width: 4rem; width: auto }
.small { font-size: .88rem }
section { break-inside: avoid }
@media print { body { background: #fff } }
"""


def review_page(review: Review) -> str:
    extras.require("report", "a report")
    return page(text.title(review), _body(review), _STYLE)


def _body(review: Review) -> Iterator[str]:
    from rulekit.analysis.reviews.charts import charts

    if review.game.about:
        yield f"<p>{escaped(' '.join(review.game.about.split()))}</p>"
    yield "<h2>Findings</h2>"
    if review.findings:
        yield "<ol>" + "".join(f"<li>{worded(f.text)}</li>" for f in review.findings) + "</ol>"
        yield f'<p class="small">{escaped(text.correction(review))}</p>'
    else:
        yield f"<ul><li>{text.nothing_found(review)}</li></ul>"
    yield from (f'<p class="doubt">{worded(each)}</p>' for each in text.warnings(review))
    tiles = (f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in _headlines(review))
    yield f"<dl>{''.join(tiles)}</dl>"
    drawn = charts(review)
    for section in text.sections(review):
        yield f"<section><h2>{escaped(section.heading)}</h2><p>{worded(section.text)}</p>"
        yield '<div class="pair">'
        yield from figures([drawn[section.topic]]) if section.topic in drawn else ()
        yield from (table(sheet) for sheet in section.sheets if sheet.rows)
        yield "</div></section>"
    yield f'<h2>Method</h2><p class="small">{escaped(text.method(review))}</p>'


def _headlines(review: Review) -> Iterator[tuple[str, str]]:
    evidence = review.evidence
    if made := evidence.tally.get("decisions"):
        yield "Moves in a game", f"{made.percentile(50):,}"
    if review.luck is not None:
        yield "Luck, between equals", percent(review.luck)
    if evidence.forced is not None:
        yield "Moves with no choice", percent(evidence.forced)
    if review.child and not review.payoffs:
        yield "A child wins", percent(review.child.value)
