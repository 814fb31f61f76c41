import './gesture.css';

/** The second half of a double tap, or of a key struck twice, comes within these times. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_KEY_MS = 300;

const CONTROLS = 'button, a[href], summary, label, [type=checkbox], [type=radio]';

/**
 * Makes one gesture one action, on every control of the page. A press often puts another button under the finger or
 * the key, and the rest of a double click, a double tap or a held key must not press that one too. A press elsewhere,
 * or of another key, is a new gesture and counts at once. A control marked `data-repeatable` is left alone.
 */
export function guardGestures(): void {
  const { dataset, style } = document.documentElement;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The key that went down last, unless a pointer has since. */
  let key: string | undefined;
  /** Whether the current gesture has pressed a control. */
  let acted = false;

  /** `data-pressed` on the root names the key, or `pointer`, for as long as its next press would be ignored. */
  function hold(input: string, ms: number) {
    acted = true;
    dataset.pressed = input;
    clearTimeout(timer);
    timer = setTimeout(() => delete dataset.pressed, ms);
  }

  function holdKey() {
    if (key) hold(key, DOUBLE_KEY_MS);
  }

  function onKeyDown(event: KeyboardEvent) {
    const again = event.code === key && acted && (event.repeat || dataset.pressed === key);
    if (again) return event.preventDefault();
    key = event.code;
    acted = false;
  }

  function onMouseDown(event: MouseEvent) {
    key = undefined;
    // A press on the cover in gesture.css must neither select text nor take the focus from the button beneath it.
    if (dataset.pressed === 'pointer' && (event.target as Element).matches('body, dialog')) event.preventDefault();
    else if (event.detail !== 2) acted = false;
  }

  function onClick(event: MouseEvent) {
    const control = (event.target as Element).closest(CONTROLS);
    if (!control || control.matches('[data-repeatable]')) return;
    // A label passes its click on to its field, and that is still the same press.
    if (control instanceof HTMLLabelElement && control.control) return;
    if (event.detail === 0) holdKey();
    else if (event.detail === 2 && acted) {
      // The system counts a slower pair of clicks as a double click too, if its user has set it so.
      event.preventDefault();
      event.stopPropagation();
    } else {
      style.setProperty('--pressed-at', `${event.clientX}px ${event.clientY}px`);
      hold('pointer', DOUBLE_TAP_MS);
    }
  }

  addEventListener('keydown', onKeyDown, true);
  addEventListener('mousedown', onMouseDown, true);
  addEventListener('click', onClick, true);
  // Enter in a field sends its form, and clicks nothing if the form has no submit button.
  addEventListener('submit', holdKey, true);
}
