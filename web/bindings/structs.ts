// Pairs each interface in web/src/types.ts with a struct in include/farol/. By default the struct has the same name,
// and its members are the interface's fields in snake case. The exceptions are listed here.

import { readFileSync } from 'node:fs';

interface Exception {
  /** The public struct, if it has another name. */
  struct?: string;
  /** The struct in fields.hpp that extends the public one for the bindings. */
  held?: string;
  /** The members of `held` that fields are read into, where the names differ. */
  members?: Record<string, string>;
  /** Fields that the package's TypeScript handles itself. */
  scriptOnly?: string[];
  /** Members of the public struct that JavaScript does not see. */
  nativeOnly?: string[];
}

const exceptions: Record<string, Exception> = {
  Attributes: { struct: 'MorphTarget' },
  CullingView: { held: 'HeldView', members: { depth: 'held_depth' } },
  DrawOptions: {
    held: 'HeldDrawOptions',
    members: { gpuLights: 'held_lights' },
    scriptOnly: ['encoder'],
    nativeOnly: ['timer'],
  },
  GltfOptions: { struct: 'LoadOptions', nativeOnly: ['roots'] },
  GpuLights: { held: 'HeldGpuLights', members: { buffer: 'held' } },
  LoadReport: { nativeOnly: ['unknown_choice'] },
  PlacedCamera: { struct: 'Camera' },
  SceneObject: { struct: 'Object' },
};

/** lights.cpp defines this struct and its field list. */
const boundByHand = ['LightArrays'];

export interface Field {
  name: string;
  /** As written in TypeScript. */
  type: string;
  /** The name in C++. */
  member: string;
}

export interface BoundStruct {
  struct: string;
  /** The struct that JavaScript's values are converted to and from. */
  bound: string;
  fields: Field[];
  nativeOnly: string[];
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Relies on the formatter, which starts each field of an interface on its own line. */
export function boundStructs(): BoundStruct[] {
  const source = readFileSync(new URL('../src/types.ts', import.meta.url), 'utf8');
  const interfaces = new Map(
    [...source.matchAll(/^(export )?interface (\w+)(?: extends (\w+))? \{\n(.*?)^\}/gms)].map(
      ([, exported, name, base, body]) => [name, { exported, base, body }],
    ),
  );
  const bodyOf = (name: string): string => {
    const found = interfaces.get(name);
    return found ? found.body + bodyOf(found.base) : '';
  };
  return [...interfaces]
    .filter(([name, { exported }]) => exported && !boundByHand.includes(name))
    .map(([name]) => {
      const { struct = name, held, members = {}, scriptOnly = [], nativeOnly = [] } = exceptions[name] ?? {};
      const fields = [...bodyOf(name).matchAll(/^ {2}(\w+)\??:(.*?);$/gms)]
        // `type` chooses the alternative of a variant, and is not one of its members.
        .filter(([, field]) => field !== 'type' && !scriptOnly.includes(field))
        .map(([, field, type]) => ({ name: field, type: type.trim(), member: members[field] ?? snakeCase(field) }));
      return { struct, bound: held ?? struct, fields, nativeOnly };
    });
}
