/** A choice that this browser remembers. Without storage, it lasts only as long as the tab. */
export function browserSetting(name: string) {
  const key = `visual-intent:${name}`;
  return {
    read(): string | null {
      try {
        return localStorage.getItem(key);
      } catch {
        return null;
      }
    },
    write(text: string | null): void {
      try {
        if (text === null) {
          localStorage.removeItem(key);
        } else {
          localStorage.setItem(key, text);
        }
      } catch {
        // The caller still has the choice in memory.
      }
    },
    onChangeInOtherTab(listener: () => void): void {
      addEventListener('storage', (event) => event.key === key && listener());
    },
  };
}
