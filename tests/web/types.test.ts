// The package's types against the public headers. The compiler finds a field that C++ lacks, and these find the rest.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { boundStructs, snakeCase } from '../../web/bindings/structs.ts';
import { root } from './places.ts';

const folder = join(root, 'include/farol');
const headers = readdirSync(folder)
  .map((name) => readFileSync(join(folder, name), 'utf8').replace(/\s*\/\/.*/g, ''))
  .join('\n');
const bindings = readFileSync(join(root, 'web/bindings/fields.hpp'), 'utf8');

/** The type of each data member, by its name. */
function membersOf(struct: string): Map<string, string> {
  const body = headers.match(new RegExp(`^struct ${struct} \\{\\n(.*?)^\\};`, 'ms'))?.[1];
  assert.ok(body, `there is no struct ${struct}`);
  const members = body.matchAll(/^ {2}(?!static|using|friend)(\w[\w:<>, *]*) (\w+)(?: =[^;]*|\{[^;]*)?;$/gm);
  return new Map([...members].map(([, type, name]) => [name, type]));
}

function enumeratorsOf(type: string): string[] | undefined {
  return headers.match(new RegExp(`^enum class ${type} [^{]*\\{([^}]*)\\}`, 'm'))?.[1].match(/\w+/g) ?? undefined;
}

test('every member of a bound struct is in its TypeScript interface', () => {
  const structs = boundStructs();
  assert.ok(structs.length > 40);
  const missing = structs.flatMap(({ struct, fields, nativeOnly }) => {
    const known = [...fields.map(({ name }) => snakeCase(name)), ...nativeOnly];
    const members = [...membersOf(struct).keys()];
    assert.ok(members.length >= fields.length - 1, `some members of ${struct} were not recognised`);
    return members.filter((member) => !known.includes(member)).map((member) => `${struct}::${member}`);
  });
  assert.deepEqual(missing, [], 'add these to web/src/types.ts, or to `nativeOnly` in web/bindings/structs.ts');
});

test('an enum has the same values in the header, the bindings and the types', () => {
  let checked = 0;
  for (const { struct, fields } of boundStructs()) {
    const members = membersOf(struct);
    for (const { name, type, member } of fields) {
      const enumName = members.get(member);
      const enumerators = enumName && enumeratorsOf(enumName);
      if (!enumerators) continue;
      const words = bindings.match(new RegExp(`words<${enumName}>\\(\\) \\{([^}]*)\\}`))?.[1] ?? '';
      assert.deepEqual(words.match(/(?<=")\w+(?=")/g)?.map(snakeCase), enumerators, `words<${enumName}>`);
      assert.deepEqual(type.match(/\w+/g)?.map(snakeCase).toSorted(), enumerators.toSorted(), `${struct}.${name}`);
      checked++;
    }
  }
  assert.ok(checked > 10);
});
