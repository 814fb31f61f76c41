import { Frame, mount } from '../ui/shell/frame.tsx';
import { Verifier } from './verifier.tsx';
import './verify.css';

mount(
  <Frame
    page="verify"
    foot="Everything is worked out in this page. It asks a node or a table service only about a round or a table that you tell it to look up."
  >
    <Verifier />
  </Frame>,
);
