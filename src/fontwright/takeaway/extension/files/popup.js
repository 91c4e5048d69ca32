// The page is asked for its site, which spares the extension the permission to see the addresses of tabs.

async function showSwitch() {
  const [tab] = await extension.tabs.query({ active: true, currentWindow: true });
  const site = await extension.tabs.sendMessage(tab.id, "site", { frameId: 0 }).catch(() => null);
  if (site) {
    const box = document.getElementById("on");
    box.checked = await isOn(site);
    box.addEventListener("change", () => {
      setOn(site, box.checked);
      // In Firefox a page can miss the change in storage, so it is told as well.
      extension.tabs.sendMessage(tab.id, { on: box.checked }).catch(() => {});
    });
    document.getElementById("site").textContent = site;
  }
  document.getElementById(site ? "switch" : "unreachable").hidden = false;
}

showSwitch();
