import { setTimeout } from 'node:timers/promises';
import { cancel, intro, isCancel, outro, select, spinner, text } from '@clack/prompts';

intro('deploy');
const tag = await text({ message: 'Tag?' });
const busy = spinner();
busy.start('Looking for regions');
await setTimeout(600);
busy.stop('Found 3 regions');
const region = await select({ message: 'Region?', options: ['north', 'south', 'west'].map((value) => ({ value })) });
if (isCancel(region)) cancel('Nothing deployed.');
else outro(`Deployed ${tag} to ${region}.`);
