import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import { render } from 'preact';
import { App } from './app/App';
import { listen } from './app/events';
import { openAddress } from './app/open';
import { followTheme } from './app/theme';
import { followEdits } from './engine/live';
import { followPin } from './odds/pin';

followTheme();
listen();
// A link's fight is opened first, so that no work is begun on another.
void openAddress().then(() => {
  followEdits();
  followPin();
  render(<App />, document.getElementById('app') ?? document.body);
});
