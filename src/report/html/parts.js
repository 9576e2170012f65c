// The pieces that the page is made of. Every string becomes a text node.
'use strict';

const MARKS = { passed: '✓', failed: '✗', broken: '!', skipped: '–' };
const STANDINGS = { passed: 'as expected', failed: 'failed', broken: 'not fully checked', skipped: 'skipped' };
const VERDICTS = {
  AC: 'Accepted', WA: 'Wrong answer', TLE: 'Time limit exceeded', MLE: 'Memory limit exceeded',
  OLE: 'Output limit exceeded', RE: 'Runtime error', CE: 'Compile error', JE: 'Could not be judged',
  NA: 'No answer to compare with', SKIP: 'Skipped',
};
const TONES = { AC: 'passed', JE: 'broken', NA: 'broken', SKIP: 'skipped' };

/** An element from `tag.class.class`, an optional object of attributes, and children. */
function el(spec, ...children) {
  const [tag, ...classes] = spec.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(' ');
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === 'function') node.addEventListener(name, value);
      else node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(2)) if (child || child === 0) node.append(child);
  return node;
}

const number = value => value.toLocaleString('en');
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
const showTime = us => us < 999500 ? `${Math.max(1, Math.round(us / 1e3))} ms` : `${+(us / 1e6).toFixed(2)} s`;
function showMemory(kib) {
  const [amount, unit] = kib < 1024 ? [kib, 'KiB'] : kib < 2 ** 20 ? [kib / 1024, 'MiB'] : [kib / 2 ** 20, 'GiB'];
  return `${amount.toFixed(amount < 10 ? 1 : 0)} ${unit}`;
}
/** `near` is the share of the limit from which a pass gets a warning. */
const RESOURCES = [{ key: 'us', name: 'Time', show: showTime, near: 0.7 }, { key: 'kib', name: 'Memory', show: showMemory, near: 0.9 }];
const [TIME] = RESOURCES;

const isUnexpected = solution => solution.status === 'failed' || solution.status === 'broken';
const peak = (results, key) => results.reduce((most, result) => Math.max(most, result[key]), 0);
const percent = share => `${Math.min(100, share * 100).toFixed(1)}%`;
const pressure = (share, { near }) => share >= 1 ? 'over' : share >= near ? 'near' : 'within';

/** A failure that was meant to happen is drawn more quietly. */
const tone = ({ verdict, unexpected }) => TONES[verdict] ?? (unexpected ? 'failed' : 'meant');
const badge = (verdict, kind) => el(`span.badge.${kind}`, { title: VERDICTS[verdict] }, verdict);
/** A solution that fails its expectation is drawn as a failure, even if it is accepted. */
const solutionBadge = ({ verdict, status }) => badge(verdict, status === 'failed' ? status : tone({ verdict }));
const mark = status => el(`span.mark.${status}`, { role: 'img', 'aria-label': STANDINGS[status], title: STANDINGS[status] }, MARKS[status]);

function bar(share, resource) {
  const fill = el(`i.${pressure(share, resource)}`);
  fill.style.width = percent(share);
  return el('span.bar', fill);
}

/** Puts `text` on the clipboard, and says whether it could. A page that comes over plain HTTP has only the older way. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = event => {
      event.clipboardData.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return isCopied;
  }
}

function copyButton(label, text) {
  const button = el('button.copy', { async click() {
    button.textContent = await copy(text) ? 'Copied' : 'The browser refused';
    setTimeout(() => { button.textContent = label; }, 2000);
  } }, label);
  return button;
}
