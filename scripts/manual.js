// The manual's tables of keys and options. They are made from the descriptions that editors and --help show, and stand
// in a page between `<!-- generated: NAME -->` and `<!-- end -->`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { defineCommands } from '../src/cli/main.ts';
import { courseSchema } from '../src/spec/course.ts';
import { specJsonSchema } from '../src/spec/schema.ts';

const BLOCK = /^(<!-- generated: (.*) -->\n)[\s\S]*?^(<!-- end -->)$/gm;

/** Path in the project → content, for each page with a generated part. Each part must stand in some page. */
export async function manualFiles(root) {
  const parts = { ...keyTables(), commands: commandSections(await defineCommands({})) };
  const unused = new Set(Object.keys(parts));
  const files = {};
  for (const page of readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'))) {
    const path = `docs/${page}`;
    const text = readFileSync(join(root, path), 'utf8');
    if (!text.match(BLOCK)) continue;
    files[path] = text.replace(BLOCK, (_, start, name, end) => {
      if (!unused.delete(name)) throw new Error(`${path}: "${name}" is unknown, or stands in the manual twice.`);
      return `${start}\n${parts[name]}\n\n${end}`;
    });
  }
  const [missing] = unused;
  if (missing) throw new Error(`Add "<!-- generated: ${missing} -->" and "<!-- end -->" to a page in docs/.`);
  return files;
}

function keyTables() {
  const top = specJsonSchema().properties;
  const course = z.toJSONSchema(courseSchema, { io: 'input' }).properties;
  const inCase = top.cases.items.properties;
  // A case's `name` is its own, and not a default that the top of the spec gives.
  const isShared = (name) => name !== 'name' && name in top && name in inCase;
  const having = (keys, isWanted) => Object.entries(keys).filter(([name]) => isWanted(name));
  const spelledOut = ([name, schema]) =>
    ['submission', 'explore'].includes(name)
      ? Object.entries(schema.properties).map(([inner, each]) => [`${name}.${inner}`, each])
      : [[name, schema]];
  const tables = {
    spec: having(top, (name) => !isShared(name)).flatMap(spelledOut),
    case: having(inCase, (name) => !isShared(name)),
    shared: having(top, isShared),
    input: Object.entries(inCase.input.anyOf[0].items.anyOf[1].properties),
    compare: Object.entries(top.compare.properties),
    limits: Object.entries(top.limits.properties),
    course: Object.entries(course).flatMap(([name, schema]) =>
      name === 'assignments' ? Object.entries(schema.items.properties) : [[name, schema]],
    ),
    late: Object.entries(top.late.properties),
    check: Object.entries(top.checks.items.properties),
  };
  return Object.fromEntries(Object.entries(tables).map(([name, keys]) => [`${name} keys`, table(keys.map(keyRow))]));
}

function keyRow([name, { description, enum: values = [] }]) {
  if (!description) throw new Error(`The key "${name}" has no description.`);
  const isExplained = values.every((value) => description.includes(code(value)));
  return [name, isExplained ? description : `${description} One of ${codes(values)}.`];
}

function commandSections(nim) {
  const commands = commandsOf(nim);
  const rows = commands.flatMap(rowsOf);
  const sameAs = (row) => rows.filter((other) => `${other}` === `${row}`);
  const isShared = (row) => sameAs(row).length >= 3;
  const shared = rows.filter((row) => isShared(row) && sameAs(row)[0] === row);
  const sorted = commands.sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
  // The usage line says enough about an argument that many commands have.
  const options = shared.filter(([name]) => name.startsWith('-'));
  return ['## Shared options', list(options), ...sorted.map((command) => commandSection(command, isShared))].join(
    '\n\n',
  );
}

function commandsOf(parent) {
  const visible = parent.createHelp().visibleCommands(parent);
  return parent.commands
    .filter((command) => visible.includes(command))
    .flatMap((command) => (command.commands.length > 0 ? commandsOf(command) : [command]));
}

function commandSection(command, isShared) {
  const own = rowsOf(command).filter((row) => !isShared(row));
  const shared = command.options.filter((option) => isShared(optionRow(option))).map((option) => option.long);
  const paragraphs = [
    `## ${nameOf(command)}`,
    code(`${nameOf(command)} ${command.usage().replace(/\[options\] ?/, '')}`.trim()),
    command.description(),
    list(own),
    shared.length > 0 && `Also: ${codes(shared)}.`,
    // The page says once what 2 means.
    /^Exit status: .*/m.exec(helpOf(command))?.[0].replace(/[,;] 2 the job could not be done/, ''),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

function rowsOf({ registeredArguments, options }) {
  return [...registeredArguments.map((argument) => [argument.name(), meaningOf(argument)]), ...options.map(optionRow)];
}

function optionRow(option) {
  return [option.flags, meaningOf(option)];
}

function meaningOf({ description, argChoices, defaultValue, defaultValueDescription }) {
  const sentences = [
    `${description[0].toUpperCase()}${description.slice(1)}.`,
    argChoices && `One of ${codes(argChoices)}.`,
    defaultValue !== undefined && `Default: ${code(defaultValueDescription ?? defaultValue)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Commander gives the text after the options only by printing it. */
function helpOf(command) {
  let help = '';
  command.configureOutput({
    writeOut(text) {
      help += text;
    },
  });
  command.outputHelp();
  return help;
}

function nameOf(command) {
  return command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name();
}

function table(rows) {
  const lines = rows.map(([name, meaning]) => `| ${code(name)} | ${meaning.replaceAll('|', '\\|')} |`);
  return ['| Key | Meaning |', '|---|---|', ...lines].join('\n');
}

function list(rows) {
  return rows.map(([name, meaning]) => `- ${code(name)}: ${meaning}`).join('\n');
}

function code(text) {
  return `\`${text}\``;
}

function codes(texts) {
  return texts.map(code).join(', ');
}
