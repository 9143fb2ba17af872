package dev.bellman.export;

/** The report's style and script: constants, so that no shrinker or image can lose a resource. */
final class PageAssets {
  static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      """;

  static final String STYLE =
      """
      :root { color-scheme: light dark; --page: #f3f5f8; --card: #fff; --ink: #1a202b;
        --soft: #586374; --line: #dfe4eb; --accent: #1f63a8; --tint: #edf4fb;
        --bar-ink: #4f9bdc55 }
      @media (prefers-color-scheme: dark) { :root { --page: #11151b; --card: #1b212b;
        --ink: #e7ebf1; --soft: #9da8b8; --line: #323b49; --accent: #78b4ee; --tint: #222f40 } }
      * { box-sizing: border-box }
      body { margin: 0; background: var(--page); color: var(--ink);
        font: 15px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif }
      main { max-width: 1100px; margin: 0 auto; padding: 28px 20px }
      h1, h2, p, li { overflow-wrap: anywhere }
      h1 { margin: 0; font-size: 28px; line-height: 1.2 }
      h2 { margin: 0; font-size: 18px }
      h3 { margin: 18px 0 0; font-size: 15px }
      section { margin-top: 16px; padding: 20px; background: var(--card);
        border: 1px solid var(--line); border-radius: 10px }
      .note { margin: 4px 0 14px; color: var(--soft) }
      ul { margin: 8px 0 0; padding-left: 20px; color: var(--soft) }
      .panels + .note { margin: 10px 0 0; font-size: 13px; text-align: center }
      .figures { display: flex; flex-wrap: wrap; gap: 10px; margin: 0 }
      .figures div { flex: 1 1 auto; min-width: 130px; padding: 10px 14px; background: var(--card);
        border: 1px solid var(--line); border-radius: 10px }
      dt { color: var(--soft); font-size: 13px }
      dd { margin: 0; font-size: 20px; font-weight: 600; font-variant-numeric: tabular-nums }
      .answer { margin: 14px 0; font-size: 22px; line-height: 1.35 }
      .warning { margin: 14px 0; padding: 12px 16px; font-size: 19px; background: var(--card);
        border-left: 5px solid #e69f00; border-radius: 6px }
      .answer ~ .answer, .warning ~ .answer { font-size: 17px }
      .verdict { margin: 6px 0 10px; font-size: 17px }
      .verdict:first-child { margin-top: 0; font-size: 20px }
      details { margin-top: 10px }
      summary { margin-bottom: 6px; color: var(--accent); cursor: pointer }
      .panels { display: grid; gap: 14px 24px; margin-top: 8px;
        grid-template-columns: repeat(auto-fit, minmax(min(100%, 270px), 1fr)) }
      figure { margin: 0; min-width: 0 }
      figcaption { font-size: 14px; font-weight: 600; text-align: center; overflow-wrap: anywhere }
      svg { display: block; max-width: 100%; margin: 0 auto; fill: var(--soft) }
      svg[width][viewBox] { height: auto }
      .panels, .wide, .plot, .ranges { font-size: 13px }
      .plot, .ranges { max-width: 820px; margin: 14px auto 0; container-type: inline-size }
      .panels .plot { margin-top: 0 }
      .plot svg { overflow: visible }
      .plot .key { margin: 0 }
      .mark { fill: var(--ink); stroke: var(--card); stroke-width: 4; paint-order: stroke }
      svg text { dominant-baseline: central }
      .wide { overflow-x: auto }
      .wide svg { min-width: var(--least) }
      .rule { stroke: var(--line); fill: none }
      .gap { stroke: var(--card); fill: none }
      .curve { stroke-width: 2; fill: none; stroke-linejoin: round }
      .curve, .band { vector-effect: non-scaling-stroke }
      .band { fill: var(--accent); fill-opacity: .3; stroke: var(--accent); stroke-width: 1.5 }
      .figures + .scroll, div + .scroll, div + .figures,
        pre + .figures, h2 + .scroll, h2 + input { margin-top: 14px }
      .bars { display: grid; grid-template-columns: fit-content(35%) 1fr auto; gap: 4px 12px;
        align-items: center; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
      .bars i { display: block; height: 16px; min-width: 1px; border-radius: 2px }
      .bars .n { white-space: nowrap }
      .ranges div { display: grid; grid-template: "name low bar high" / 3fr 3fr 8fr 3fr; gap: 0 10px;
        align-items: center; overflow-wrap: anywhere }
      .ranges b + span { grid-area: low; text-align: right }
      .ranges div p { grid-area: bar; position: relative; height: 38px; margin: 0 }
      .ranges div p::after { content: ""; position: absolute; left: var(--base); height: 100%;
        border-left: 1px solid var(--ink) }
      .ranges div i { position: absolute; top: 8px; height: 22px }
      @container (max-width: 520px) { .minor { display: none }
        .ranges div { grid-template: "name name" "bar bar" "low high" / 1fr 1fr; margin-top: 10px }
        .ranges b { grid-area: name } .ranges b + span { text-align: left }
        .ranges p + span { text-align: right } }
      pre { margin: 10px 0 0; padding: 12px 14px; font-size: 14px; background: var(--tint);
        border-radius: 6px; overflow-x: auto }
      .node { fill: var(--tint); stroke: var(--soft) }
      .name { fill: var(--ink); font-weight: 600 }
      .plate { fill: var(--card) }
      .numbers { fill: var(--ink); font-size: 12px }
      .key { display: flex; flex-wrap: wrap; justify-content: center; align-items: center;
        gap: 2px 14px; margin: 4px 0 0; color: var(--soft); font-size: 13px }
      .key i { display: inline-block; width: 12px; height: 12px; margin-right: 5px;
        border-radius: 3px; vertical-align: -1px }
      .key i.ramp { width: 130px; margin: 0 7px }
      input { width: 100%; max-width: 300px; margin-bottom: 10px; padding: 6px 10px; font: inherit;
        color: inherit; background: none; border: 1px solid var(--line); border-radius: 6px }
      .scroll { max-height: 460px; overflow: auto; border: 1px solid var(--line); border-radius: 6px }
      table { width: 100%; border-spacing: 0; font-size: 14px; font-variant-numeric: tabular-nums }
      th, td { padding: 5px 12px; text-align: left; white-space: nowrap;
        border-bottom: 1px solid var(--line) }
      th { white-space: normal; position: sticky; top: 0; background: var(--card) }
      th button { padding: 0; font: inherit; color: inherit; background: none; border: 0;
        text-align: inherit; cursor: pointer }
      th button::after { content: "\\a0↕"; color: var(--soft); font-weight: 400 }
      th[aria-sort=ascending] button::after { content: "\\a0↑"; color: var(--accent) }
      th[aria-sort=descending] button::after { content: "\\a0↓"; color: var(--accent) }
      .n { text-align: right }
      td[style] { background: linear-gradient(var(--bar-ink) 0 0) right / var(--bar) 70% no-repeat }
      @media (max-width: 600px) { main { padding: 16px 8px } section { padding: 14px 10px }
        h1 { font-size: 22px } dd { font-size: 17px } th, td { padding: 5px 4px }
        table { font-size: 11.5px } th button::after { content: "" }
        .answer, .verdict:first-child { font-size: 18px } .warning, .verdict { font-size: 16px }
        pre { font-size: 12px } }
      @media print { .scroll { max-height: none } input { display: none }
        figure { break-inside: avoid } }
      """;

  static final String SCRIPT =
      """
      const byName = new Intl.Collator("en", { numeric: true }).compare;
      const number = text => Number(text.replace(/[,%<]/g, ""));
      for (const heading of document.querySelectorAll("th")) {
        heading.addEventListener("click", () => {
          const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
          for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
          heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
          const body = heading.closest("table").tBodies[0];
          const rows = [...body.rows].map(row => [row.cells[heading.cellIndex].textContent, row]);
          // Blanks go last either way. Names that are numbers sort as numbers.
          rows.sort(([a], [b]) =>
            (a === "") - (b === "") || sign * (number(a) - number(b) || byName(a, b)));
          body.replaceChildren(...rows.map(([, row]) => row));
        });
      }
      for (const box of document.querySelectorAll("input")) {
        box.addEventListener("input", () => {
          const wanted = box.value.toLowerCase();
          for (const row of box.nextElementSibling.querySelector("tbody").rows) {
            const names = [...row.querySelectorAll("td:not(.n)")];
            row.hidden = !names.some(cell => cell.textContent.toLowerCase().includes(wanted));
          }
        });
      }
      """;

  private PageAssets() {}
}
