import { Frame, mount } from '../ui/shell/frame.tsx';
import { Verifier } from './verifier.tsx';
import './verify.css';

mount(
  <Frame page="verify" foot="Everything is worked out in this page. Nothing you paste or open leaves it.">
    <Verifier />
  </Frame>,
);
