// The script of index.html.
import { render } from 'preact';
import { idOf } from '../../results/class.ts';
import { groupMistakes } from '../../results/mistakes/groups.ts';
import { Overview } from './class/overview.tsx';
import { StudentSteps, UnknownStudent } from './class/steps.tsx';
import { teacherPage, unpackClass } from './class-data.ts';
import { PageContext } from './context.ts';
import { useKeys, useRoute } from './navigation.ts';
import { StudentView } from './student/student.tsx';

const data = unpackClass(JSON.parse(document.getElementById('class')?.textContent ?? ''));
const page = teacherPage(data);
const groups = groupMistakes(data.all.results);

function ClassReport() {
  const { student } = useRoute();
  useKeys();
  const { results } = data.all;
  const result = results.find((each) => idOf(each) === student);
  return (
    <PageContext.Provider value={page}>
      <main>
        {result ? <StudentSteps results={results} result={result} back="#" /> : <UnknownStudent id={student} />}
        {result ? <StudentView key={student} result={result} /> : <Overview all={data.all} groups={groups} />}
      </main>
    </PageContext.Provider>
  );
}

render(<ClassReport />, document.getElementById('root') ?? document.body);
