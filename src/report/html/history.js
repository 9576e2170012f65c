
// The recorded runs of a problem with an objective.

function drawn(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Each run's mean relative score, with a line through the runs of the solution that comes first. */
function historyChart(runs, solution) {
  // The drawing is scaled to its card, and a wide one would have tiny words on a phone.
  const [width, height, left, right, top, bottom] = [Math.max(300, Math.min(960, innerWidth - 56)), 220, 60, 16, 12, 28];
  const lowest = runs.reduce((least, run) => Math.min(least, run.relative), 0.999);
  const floor = Math.max(0, lowest - (1 - lowest) / 10);
  const x = index => left + (width - left - right) * (index + 0.5) / runs.length;
  const y = share => top + (height - top - bottom) * (1 - share) / (1 - floor);
  const share = value => `${(value * 100).toFixed(2)}%`;
  const words = run => [
    run.number ? `Run ${run.number}` : 'Not recorded', run.time, run.solution, `total ${run.total}`,
    `relative ${share(run.relative)}`, `${run.cases - run.failed} of ${count(run.cases, 'case')} passed`, run.best && 'best', run.note,
  ].filter(Boolean).join(' · ');
  const caption = el('span', words(runs.findLast(run => run.solution === solution) ?? runs.at(-1)));
  const rules = [floor, (floor + 1) / 2, 1].flatMap(value => [
    drawn('line', { x1: left, x2: width - right, y1: y(value), y2: y(value) }),
    drawn('text', { x: left - 8, y: y(value) + 4, 'text-anchor': 'end' }, share(value)),
  ]);
  const step = Math.ceil(runs.length / (width / 48));
  const labels = runs.flatMap((run, index) =>
    index % step ? [] : drawn('text', { x: x(index), y: height - 8, 'text-anchor': 'middle' }, String(run.number ?? 'now')));
  const points = runs.flatMap((run, index) => run.solution === solution ? `${x(index)},${y(run.relative)}` : []);
  const kind = run => run.failed ? 'failed' : run.best ? 'passed' : run.solution === solution ? 'within' : 'skipped';
  const legend = Object.entries({ within: solution, skipped: 'another solution', passed: 'the best run', failed: 'failed a case' })
    .map(([own, meaning]) => runs.some(run => kind(run) === own) && el(`span.${own}`, meaning));
  const dots = runs.map((run, index) => {
    const dot = drawn('circle', { class: kind(run), cx: x(index), cy: y(run.relative), r: run.best ? 6 : 4, tabindex: 0 }, drawn('title', {}, words(run)));
    for (const event of ['pointerenter', 'focus']) dot.addEventListener(event, () => { caption.textContent = words(run); });
    return dot;
  });
  return el('figure.history',
    el('figcaption', el('strong', 'History'), caption),
    drawn('svg', { viewBox: `0 0 ${width} ${height}`, role: 'group', 'aria-label': 'The relative score of each run' },
      ...rules, ...labels, drawn('polyline', { points: points.join(' ') }), ...dots),
    el('p.legend', legend));
}
