import { checkbox, confirm, input, select } from '@inquirer/prompts';

const name = await input({ message: 'Project name' });
const language = await select({ message: 'Language', choices: ['JavaScript', 'TypeScript', 'Elm'] });
const features = await checkbox({ message: 'Features', choices: ['lint', 'test', 'docs'] });
if (await confirm({ message: 'Create it?' })) console.log(`Created ${name} in ${language} with ${features}.`);
