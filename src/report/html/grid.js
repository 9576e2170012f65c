
// A problem's solutions × cases, a page of cases at a time, and the detail of the chosen cell.

/** Roughly how many cells are drawn at once. */
const CELLS = 1200;
/** With more cases than this, they can be searched. */
const FEW_CASES = 10;

/** A package's submission has its folder on a line above, which leaves room for the part that differs. */
function fileName({ name }) {
  const start = name.lastIndexOf('/') + 1;
  return el('span.file', start > 0 && el('small', name.slice(0, start)), name.slice(start));
}

/** Gives its `node`, and a function to `show` one cell. */
function grid(problem, inputs) {
  const { solutions, cases, limits } = problem;
  const pageSize = Math.max(10, Math.min(100, Math.floor(CELLS / solutions.length / 10) * 10));
  const all = cases.map((_, index) => index);
  const failing = all.filter(index => solutions.some(({ results }) => results[index]?.unexpected));
  const columns = problem.groups.flatMap(group => group.labels.map(label => ({ group, label })));
  const peaks = solutions.map(({ results }) => RESOURCES.map(({ key }) => peak(results, key)));

  let shown = all, start = -1, firsts = new Set();
  let row = Math.max(0, solutions.findIndex(isUnexpected)), column = solutions[row].leading ?? 0;

  const scroller = el('div.scroller', { keydown: move, click: pick });
  const panel = el('div.detail', { 'aria-live': 'polite' });
  const range = el('span.faint');
  const turn = (label, sign, direction) => el('button', { 'aria-label': label, click() {
    const first = shown[start + direction * pageSize];
    if (first !== undefined) go(row, first);
  } }, sign);
  const pager = [turn('Earlier cases', '‹', -1), turn('Later cases', '›', 1)];
  const search = el('input', { type: 'search', placeholder: 'Find a case', 'aria-label': 'Find a case', input: filter });
  const onlyFailing = el('input', { type: 'checkbox', change: filter });

  function filter() {
    const words = search.value.trim().toLowerCase();
    shown = (onlyFailing.checked ? failing : all).filter(index => cases[index].toLowerCase().includes(words));
    start = -1;
    const kept = shown.includes(column) ? column : shown[0] ?? column;
    if (shown.length) go(row, kept);
    else choose(row, kept);
  }

  /** The class that draws a line before the first shown case of a group. */
  const edge = index => firsts.has(index) ? '.first' : '';

  function groupRow(page) {
    const starts = page.flatMap((index, at) => firsts.has(index) ? at : []);
    return el('tr.groups', el('td.name'), RESOURCES.map(() => el('td.usage')), starts.map((at, next) => {
      const { name, label } = columns[page[at]].group;
      return el('th.first', { scope: 'colgroup', colspan: (starts[next + 1] ?? page.length) - at, title: name }, el('span', label));
    }), el('td.rest'));
  }

  function cell(solution, index) {
    const result = solution.results[index];
    const label = `${cases[index]}: ${result ? `${VERDICTS[result.verdict]}, ${showTime(result.us)}, ${showMemory(result.kib)}` : 'not run'}`;
    return el(`td.case${edge(index)}`, el(`button.cell.${result ? tone(result) : 'skipped'}`,
      { tabindex: -1, title: label, 'aria-label': `${solution.name}, ${label}`, 'data-case': index },
      result?.verdict ?? '–', result && bar(result.us / limits.us, TIME)));
  }

  function draw() {
    const page = shown.slice(start, start + pageSize);
    const isGrouped = problem.groups.some(({ name }) => name);
    firsts = new Set(page.filter((index, at) => isGrouped && columns[index].group !== columns[page[at - 1]]?.group));
    const heading = (spec, ...text) => el(spec, { scope: 'col' }, ...text);
    const usage = (solution, at) => RESOURCES.map((resource, kind) =>
      el('td.usage', peaks[at][kind] > 0 && [resource.show(peaks[at][kind]), bar(peaks[at][kind] / limits[resource.key], resource)]));
    scroller.replaceChildren(el('table.grid', { role: 'grid', 'aria-label': `Solutions and cases of ${problem.id}` },
      el('thead', isGrouped && groupRow(page), el('tr',
        heading('th.name', 'Solution'),
        RESOURCES.map(({ name, key, show }) => heading('th.usage', name, el('small', `limit ${show(limits[key])}`))),
        page.map(index => heading(`th.case${edge(index)}`, el('span', { title: cases[index] }, columns[index].label))), el('td.rest'))),
      el('tbody', solutions.map((solution, at) => el('tr',
        el('th.name', { scope: 'row', title: solution.path },
          el('div', mark(solution.status), fileName(solution), solution.score && el('span.score', solution.score), solutionBadge(solution))),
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
    panel.replaceChildren(...shown.length || !all.length ? detail(problem, row, column, inputs, reveal) : [el('p.faint', 'No case matches.')]);
  }

  /** Selects a cell that the user asked for, which the page's address then names. */
  function go(toRow, toColumn, focus) {
    choose(toRow, toColumn, focus);
    remember(linkTo(problem, row, column));
  }

  /** Selects a case that the filters may be hiding. */
  function reveal(index, toRow = row, focus = false) {
    if (!shown.includes(index)) [shown, start, search.value, onlyFailing.checked] = [all, -1, '', false];
    go(toRow, index, focus);
  }

  function pick({ target }) {
    const line = target.closest('tbody tr'), button = target.closest('.cell');
    if (button) go(line.sectionRowIndex, +button.dataset.case, true);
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
    go(within(row + down, solutions), shown[within(shown.indexOf(column) + right, shown)], true);
  }

  choose(row, column);
  const [isLong, canFilter] = [all.length > FEW_CASES, failing.length > 0 && all.length > 1];
  const tools = el('div.tools', isLong && search,
    canFilter && el('label', { title: 'The cases on which some solution has an unexpected result' }, onlyFailing, `Only failing (${number(failing.length)})`),
    el('span.pager', range, pager));
  return { node: el('div', (isLong || canFilter) && tools, scroller, panel), show: (toRow, toColumn) => reveal(toColumn, toRow, true) };
}
