import { createRoot } from 'react-dom/client';
import './styles/theme.css';
import './styles/controls.css';
import { listenForActions } from './actions/keyboard.ts';
import { App } from './shell/App.tsx';
import { connect } from './state/lifecycle.ts';

connect();
listenForActions();
createRoot(document.getElementById('root') ?? document.body).render(<App />);
