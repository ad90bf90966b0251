// Gives the manual the theme that was chosen in the playground. It runs before the page is drawn.

/** Written by web/src/state/preferences.rs. */
const KEY = "crd-playground.preferences.1";
const systemDarkness = matchMedia("(prefers-color-scheme: dark)");

function chosenTheme(): unknown {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}").theme;
  } catch {
    return undefined;
  }
}

function showTheme() {
  const chosen = chosenTheme();
  const isDark = chosen === "dark" || (chosen !== "light" && systemDarkness.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

showTheme();
systemDarkness.addEventListener("change", showTheme);
addEventListener("storage", showTheme);

export {};
