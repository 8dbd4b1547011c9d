import type { PythonTree } from '../languages/python/tree.ts';
import type { SourceFile } from './check.ts';

/** Apart from check.ts, which the library's types reach: its users do not have the parser's types. */
export interface PythonFile extends SourceFile, PythonTree {}
