import { runnerText } from '../../base/runners.ts';
import type { Scratch } from '../scratch.ts';

/** The folder of the start-up hook through which Python announces its reads. */
export function hookIn(scratch: Scratch): string {
  return scratch.folderHolding({ 'sitecustomize.py': runnerText('nim_reads.py') });
}
