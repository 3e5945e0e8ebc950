// Prints generated_fields.hpp: the field list of each struct that has an interface in web/src/types.ts. A field that
// the struct lacks is then a compile error.

import { boundStructs } from './structs.ts';

const lists = boundStructs().map(({ bound, fields }) => {
  const entries = fields.map(({ name, member }) => `      {"${name}", in.${member}},\n`);
  return `template <>\ninline Fields fields(${bound}& in) {\n  return {\n${entries.join('')}  };\n}\n`;
});

console.log(`#pragma once
// Generated from web/src/types.ts by web/bindings/generate_fields.ts.

namespace farol::bindings {

${lists.join('\n')}
}  // namespace farol::bindings`);
