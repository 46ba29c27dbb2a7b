import { useEffect, useState } from 'preact/hooks';

/** The time, with the component drawn again each second. */
export function useNow(): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
