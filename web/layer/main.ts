document.currentScript?.remove();
