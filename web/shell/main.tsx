document.getElementById('not-started')?.remove();
