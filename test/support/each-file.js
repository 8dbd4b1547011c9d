// Runs before each test file. The other modules here are loaded only once for many files, so a hook of theirs would not.
import { afterAll } from 'vitest';
import { removeFolders } from './nim.js';

afterAll(removeFolders);
