import { useEffect, useRef, useState } from 'react';
import './out-of-sight.css';

/** A ref for an element, and whether less than half of that element is on the screen. */
export function useOutOfSight<Watched extends Element>() {
  const ref = useRef<Watched>(null);
  const [outOfSight, setOutOfSight] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => setOutOfSight(changes[changes.length - 1].intersectionRatio < 0.5),
      { threshold: 0.5 },
    );
    observer.observe(ref.current as Watched);
    return () => observer.disconnect();
  }, []);
  return [ref, outOfSight] as const;
}
