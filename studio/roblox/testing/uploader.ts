import { Project } from '../../project/project.ts';
import { linkTo, sendAll } from './send.ts';

// A process that uploads a project, for a test to kill.
const [folder = '', url = ''] = process.argv.slice(2);
const project = new Project(folder);
await sendAll(project, linkTo(project, url), { signal: new AbortController().signal, progress() {}, announce() {} });
