// The switch in the toolbar.

/** Asking the page spares the extension the permission to see the addresses of tabs. Null if it cannot be reached. */
const askForSite = (tab) => extension.tabs.sendMessage(tab.id, {}, { frameId: 0 }).catch(() => null);

/**
 * Stores the choice, and then tells every tab to read it. Pages cannot rely on storage's own event: if one closes while
 * Firefox is adding its listener, that listener stays, and keeps the event from all later pages.
 */
async function switchSite(site, on) {
  await setOn(site, on);
  const tabs = await extension.tabs.query({});
  await Promise.allSettled(tabs.map((tab) => extension.tabs.sendMessage(tab.id, { switched: site })));
}

async function showSwitch() {
  const [tab] = await extension.tabs.query({ active: true, currentWindow: true });
  const site = await askForSite(tab);
  if (site) {
    const box = document.getElementById("on");
    box.checked = await isOn(site);
    box.addEventListener("change", () => switchSite(site, box.checked));
    document.getElementById("site").textContent = site;
  }
  document.getElementById(site ? "switch" : "unreachable").hidden = false;
}

showSwitch();
