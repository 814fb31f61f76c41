// uPlot gives `navigator.language` to Intl as it loads. WebKit on Linux may report "C" there, which Intl refuses, and the
// whole page would stay blank. The language that Intl has chosen for itself is always valid.
Object.defineProperty(navigator, 'language', { value: new Intl.NumberFormat().resolvedOptions().locale });
