// Writes marks. Values are taken apart by their built-in types, so no method of a student's decides what they are.
const { writeSync } = require('node:fs');
const { inspect, types } = require('node:util');

const TOKEN = process.argv[2];
const MAX_CHARACTERS = 256 * 1024;
const MAX_DEPTH = 100;
const WHOLE = {
  depth: MAX_DEPTH,
  maxArrayLength: null,
  maxStringLength: null,
  breakLength: Infinity,
  compact: true,
  customInspect: false,
};
const { stringify } = JSON;

// Or else what a call printed could arrive after its mark.
for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);

function mark(kind, payload = '') {
  let bytes = Buffer.from(`\n${TOKEN} ${kind} ${payload}\n`);
  while (bytes.length > 0) bytes = bytes.subarray(writeSync(1, bytes));
}

function literal(value) {
  try {
    return write(value, 0, { left: MAX_CHARACTERS });
  } catch (error) {
    if (error instanceof RangeError) return '@"<a value too large to compare>"';
    throw error;
  }
}

function write(value, depth, room) {
  if (depth > MAX_DEPTH || room.left < 0) throw new RangeError();
  const list = (items) => Array.from(items, (item) => write(item, depth + 1, room)).join(', ');
  room.left -= 2;
  if (Array.isArray(value)) return `[${list(value)}]`;
  if (types.isSet(value)) return `new Set([${list(Set.prototype.values.call(value))}])`;
  if (types.isMap(value)) return `new Map([${list(Map.prototype.entries.call(value))}])`;
  if (typeof value === 'object' && value !== null && [null, Object.prototype].includes(Object.getPrototypeOf(value))) {
    const keyOf = (key) => (/^[a-z_$][\w$]*$/i.test(key) ? key : quoted(key));
    return `{${Object.entries(value)
      .map(([key, item]) => `${keyOf(key)}: ${list([item])}`)
      .join(', ')}}`;
  }
  const text = scalar(value);
  room.left -= text.length;
  if (room.left < 0) throw new RangeError();
  return text;
}

function scalar(value) {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (value === null || /undefined|boolean|number/.test(typeof value)) return String(value);
  return `@${quoted(inspect(value, WHOLE))}`;
}

function quoted(text) {
  return stringify(text).replace(/[\x7f-\x9f\u2028\u2029]/g, (each) => {
    const digits = each.charCodeAt(0).toString(16);
    return `\\${digits.length > 2 ? 'u' : 'x'}${digits}`;
  });
}

function raised(error, file) {
  const names = [];
  for (
    let type = Object.getPrototypeOf(Object(error));
    type && type !== Object.prototype;
    type = Object.getPrototypeOf(type)
  ) {
    names.push(String(type.constructor?.name));
  }
  const frames = String(error?.stack ?? '')
    .split('\n')
    .filter((line) => /^\s+at /.test(line) && line.includes(`${file}:`));
  const where = frames
    .slice(0, 4)
    .map((line) => line.trim())
    .reverse()
    .join('\n');
  mark(
    'raised',
    literal([names.length > 0 ? names : ['Object'], String(error?.message ?? error).slice(0, 2000), where]),
  );
}

module.exports = { literal, mark, raised };
