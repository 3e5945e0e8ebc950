// The folders that tests read and write.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');
export const packageFolder = join(root, 'build/web/package/dist');
/** Where tests leave their pictures. */
export const output = join(root, 'build/web/tests');
mkdirSync(output, { recursive: true });

export const testData = process.env.FAROL_TEST_DATA ?? '';
/** The options of a test that needs the public sample models. */
export const needsData = { skip: testData === '' && 'FAROL_TEST_DATA is not set' };
