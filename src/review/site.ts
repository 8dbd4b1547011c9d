// What one `nim review` serves: an output folder, or a course with each of its assignments under its folder's name.

import { basename, resolve } from 'node:path';
import { coursePage } from '../report/course/page.tsx';
import type { CourseResults } from '../results/course.ts';
import { isInSection } from '../results/sections.ts';
import { CourseFolder } from '../store/course.ts';
import { Store } from '../store/store.ts';
import { hidesNames, Marker, refuseUnknownSection } from './marker.ts';
import { Publisher } from './publisher.ts';
import { Session } from './session.ts';

// The course's reports are larger than one assignment's, and nobody waits for them.
const COURSE_DELAY_MS = 2000;

export class Site {
  private readonly markers = new Map<string, Promise<Marker>>();
  private readonly course: CourseFolder | undefined;
  /** Keeps the later assignments' slip days up with the decisions. */
  private readonly publisher: Publisher | undefined;
  private readonly isCourse: boolean;
  private readonly own: Store;

  private constructor(
    private readonly folder: string,
    private readonly author: string,
    private readonly section: string | undefined,
  ) {
    const whole = CourseFolder.at(folder);
    const course = whole ?? CourseFolder.around(folder);
    this.isCourse = whole !== undefined;
    this.course = course;
    this.own = new Store(folder);
    this.publisher =
      course &&
      new Publisher(
        async () => course.publish(await course.settle()),
        () => {},
        COURSE_DELAY_MS,
      );
  }

  /** Throws if there is nothing to review there. */
  static async open(folder: string, author: string, section: string | undefined): Promise<Site> {
    const site = new Site(folder, author, section);
    const settled = await site.course?.settle();
    const own = site.isCourse ? undefined : (await site.storeOf('').open()).results;
    const people = own
      ? [...own.results.map(({ submission }) => submission), ...(own.absent ?? [])]
      : settled?.students;
    if (section !== undefined)
      refuseUnknownSection(
        (people ?? []).map((each) => each?.section),
        section,
        folder,
      );
    if (own) await site.markerOf('');
    return site;
  }

  /** Whose the path is, and the rest of it. With no marker, it is the course's own. */
  async find(path: string[]): Promise<{ marker?: Marker; rest: string[] }> {
    if (!this.isCourse) return { marker: await this.markerOf(''), rest: path };
    const [first = '', ...rest] = path;
    const isMeant = (name: string) => encodeURIComponent(name) === first;
    const name =
      [...this.markers.keys()].find(isMeant) ??
      this.course?.record().assignments.find(({ folder }) => isMeant(folder))?.folder;
    return name === undefined ? { rest: path } : { marker: await this.markerOf(name), rest };
  }

  async coursePage(): Promise<string | undefined> {
    const settled = await this.course?.settle();
    return settled && coursePage(this.asSeen(settled), (name) => `${encodeURIComponent(name)}/`);
  }

  /** Gives the reason, if the reports could not be brought up to date. */
  async close(): Promise<string | undefined> {
    const opened = await Promise.allSettled(this.markers.values());
    const markers = opened.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    for (const { claims, session } of markers) {
      claims.close();
      session.regrader.stop();
    }
    const publishers = [
      ...markers.map(({ session }) => session.publisher),
      ...(this.publisher ? [this.publisher] : []),
    ];
    for (const each of publishers) await each.close();
    return publishers.find(({ problem }) => problem)?.problem;
  }

  private storeOf(name: string): Store {
    return this.course?.storeOf(name || basename(resolve(this.folder))) ?? this.own;
  }

  private markerOf(name: string): Promise<Marker> {
    const open = async () => {
      const store = this.storeOf(name);
      const session = new Session(store, await store.open(), this.author, () => this.publisher?.publishSoon());
      return new Marker(session, this.author, this.section, this.isCourse ? this.course?.record().name : undefined);
    };
    const marker = this.markers.get(name) ?? open();
    this.markers.set(name, marker);
    // It may yet be graded, or its files mended.
    marker.catch(() => this.markers.delete(name));
    return marker;
  }

  /** With only the marker's section, and no score beside a name where an assignment is marked with names hidden. */
  private asSeen(course: CourseResults): CourseResults {
    const { section } = this;
    const isOwn = (person: { section?: string | undefined } | null) =>
      section === undefined || isInSection(person?.section, section);
    return {
      ...course,
      name: section === undefined ? course.name : `${course.name}: ${section}`,
      students: course.students.filter(isOwn),
      assignments: course.assignments.map(({ results, ...each }) => ({
        ...each,
        hidesNames: hidesNames(this.storeOf(each.folder).folder),
        results: results && { ...results, results: results.results.filter(({ submission }) => isOwn(submission)) },
      })),
    };
  }
}
