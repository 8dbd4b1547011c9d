import { linkTo } from '../../report/html/navigation.ts';
import type { MistakeGroup } from '../../results/mistakes/groups.ts';
import type { Task } from '../decide/queue.ts';

export const END = 'end';
export const CLASS_LINK = linkTo({ view: 'class' });

/** With no task, the end of the queue. */
export function taskLink(task: Task | undefined): string {
  return linkTo({ task: task?.id ?? END });
}

/** With no group, the first. */
export function groupLink(group?: MistakeGroup): string {
  return linkTo({ mistake: group?.key ?? '' });
}
