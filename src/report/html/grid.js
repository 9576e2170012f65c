
// A problem's solutions × cases, a page of cases at a time, and the detail of the chosen cell.

/** Roughly how many cells are drawn at once. */
const CELLS = 1200;

function grid(problem) {
  const { solutions, cases, limits } = problem;
  const pageSize = Math.max(10, Math.min(100, Math.floor(CELLS / solutions.length / 10) * 10));
  const all = cases.map((_, index) => index);
  const failing = all.filter(index => solutions.some(({ results }) => results[index] && results[index].verdict !== 'AC'));
  const peaks = solutions.map(({ results }) => RESOURCES.map(({ key }) => peak(results, key)));

  let shown = all, start = -1;
  let row = Math.max(0, solutions.findIndex(isUnexpected)), column = solutions[row].leading ?? 0;

  const scroller = el('div.scroller', { keydown: move, click: pick });
  const panel = el('div.detail', { 'aria-live': 'polite' });
  const range = el('span.faint');
  const turn = (label, sign, direction) => el('button', { 'aria-label': label, click() {
    const first = shown[start + direction * pageSize];
    if (first !== undefined) choose(row, first);
  } }, sign);
  const pager = [turn('Earlier cases', '‹', -1), turn('Later cases', '›', 1)];
  const search = el('input', { type: 'search', placeholder: 'Find a case', 'aria-label': 'Find a case', input: filter });
  const onlyFailing = el('input', { type: 'checkbox', change: filter });

  function filter() {
    const words = search.value.trim().toLowerCase();
    shown = (onlyFailing.checked ? failing : all).filter(index => cases[index].toLowerCase().includes(words));
    start = -1;
    choose(row, shown.includes(column) ? column : shown[0] ?? column);
  }

  function cell(solution, index) {
    const result = solution.results[index];
    const label = `${cases[index]}: ${result ? `${VERDICTS[result.verdict]}, ${showTime(result.us)}, ${showMemory(result.kib)}` : 'not run'}`;
    return el('td.case', el(`button.cell.${result ? tone(result.verdict, solution) : 'skipped'}`,
      { tabindex: -1, title: label, 'aria-label': `${solution.name}, ${label}`, 'data-case': index },
      result?.verdict ?? '–', result && bar(result.us / limits.us)));
  }

  function draw() {
    const page = shown.slice(start, start + pageSize);
    const heading = (spec, text) => el(spec, { scope: 'col' }, text);
    const usage = (solution, at) => RESOURCES.map(({ key, show }, kind) =>
      el('td.usage', peaks[at][kind] > 0 && [show(peaks[at][kind]), bar(peaks[at][kind] / limits[key])]));
    scroller.replaceChildren(el('table.grid', { role: 'grid', 'aria-label': `Solutions and cases of ${problem.id}` },
      el('thead', el('tr', heading('th.name', 'Solution'), RESOURCES.map(({ name }) => heading('th.usage', name)),
        page.map(index => heading('th.case', el('span', { title: cases[index] }, cases[index]))), el('td.rest'))),
      el('tbody', solutions.map((solution, at) => el('tr',
        el('th.name', { scope: 'row', title: solution.path },
          el('div', mark(standing(solution)), el('span.file', solution.name), solution.score && el('span.score', solution.score), badge(solution.verdict, solution))),
        usage(solution, at), page.map(index => cell(solution, index)), el('td.rest'))))));
    range.textContent = shown.length > pageSize
      ? `${number(start + 1)}–${number(start + page.length)} of ${number(shown.length)}` : count(shown.length, 'case');
    pager.forEach((button, later) => {
      button.hidden = shown.length <= pageSize;
      button.setAttribute('aria-disabled', later ? start + pageSize >= shown.length : start === 0);
    });
  }

  /** Selects a cell, turns to its page and brings it into view. */
  function choose(toRow, toColumn, focus) {
    [row, column] = [toRow, toColumn];
    const place = Math.max(0, shown.indexOf(column)), first = place - place % pageSize;
    if (first !== start) {
      start = first;
      draw();
    }
    const old = scroller.querySelector('[aria-current]');
    old?.removeAttribute('aria-current');
    old?.setAttribute('tabindex', -1);
    const line = scroller.querySelector('tbody').rows[row], button = line.querySelector(`[data-case="${column}"]`);
    if (button) {
      button.setAttribute('aria-current', true);
      button.tabIndex = 0;
      if (focus) button.focus({ preventScroll: true });
      requestAnimationFrame(() => {
        const { left, right } = button.getBoundingClientRect();
        const [from, to] = [line.cells[0].getBoundingClientRect().right + 8, scroller.getBoundingClientRect().right - 8];
        scroller.scrollLeft += Math.min(0, left - from) || Math.max(0, right - to);
        if (focus) button.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      });
    }
    panel.replaceChildren(...detail(problem, solutions[row], column, reveal));
  }

  /** Selects a case that the filters may be hiding. */
  function reveal(index, toRow = row) {
    if (!shown.includes(index)) [shown, start, search.value, onlyFailing.checked] = [all, -1, '', false];
    choose(toRow, index);
  }

  function pick({ target }) {
    const line = target.closest('tbody tr'), button = target.closest('.cell');
    if (button) choose(line.sectionRowIndex, +button.dataset.case, true);
    else if (line) reveal(solutions[line.sectionRowIndex].leading ?? column, line.sectionRowIndex);
  }

  function move(event) {
    const [down, right] = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
      PageUp: [0, -pageSize], PageDown: [0, pageSize], Home: [0, -Infinity], End: [0, Infinity],
    }[event.key] ?? [];
    if (down === undefined || !shown.length || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const within = (value, list) => Math.max(0, Math.min(list.length - 1, value));
    choose(within(row + down, solutions), shown[within(shown.indexOf(column) + right, shown)], true);
  }

  choose(row, column);
  const isMixed = failing.length > 0 && failing.length < all.length;
  const tools = el('div.tools', search, isMixed && el('label', onlyFailing, `Only failing (${number(failing.length)})`), el('span.pager', range, pager));
  return [cases.length > 20 && tools, scroller, panel];
}
