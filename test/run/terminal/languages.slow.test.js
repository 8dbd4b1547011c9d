import { describe, test } from 'vitest';
import { expectDialogue, PROGRAMS, WAYS } from '../../support/languages.js';

describe.concurrent.each(Object.keys(WAYS))('typed to %s', (way) => {
  // AddressSanitizer refuses to follow the library that unbuffers a C program.
  const languages = Object.keys(PROGRAMS).filter((name) => !(way === 'with no terminal' && name.includes('Sanitizer')));
  test.for(languages)('%s', (language, context) => expectDialogue(context, language, way));
});
