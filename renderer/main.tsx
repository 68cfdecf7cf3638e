import { createRoot } from 'react-dom/client';
import './styles/theme.css';
import './styles/controls.css';
import { listenForActions } from './actions/keyboard.ts';
import { App } from './shell/App.tsx';
import { Crashed } from './shell/Crashed.tsx';
import { connect } from './state/lifecycle.ts';

connect();
listenForActions();
const root = createRoot(document.getElementById('root') ?? document.body, {
  onUncaughtError(error) {
    console.error(error);
    root.render(<Crashed error={error} />);
  },
});
root.render(<App />);
