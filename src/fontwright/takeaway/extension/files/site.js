// The switch for each site. A frame follows the site in the address bar.

const extension = globalThis.browser ?? chrome;

function siteOfTab() {
  const outermost = [...(location.ancestorOrigins ?? [])].at(-1);
  const own = URL.parse(outermost) ?? URL.parse(location.origin) ?? location;
  return own.hostname.replace(/^www\./, "") || "files on this computer";
}

// Local storage, since `storage.sync` would send the list of sites to the browser's maker.
const offKey = (site) => `off ${site}`;

const isOn = async (site) => !(await extension.storage.local.get(offKey(site)))[offKey(site)];

const setOn = (site, on) =>
  on ? extension.storage.local.remove(offKey(site)) : extension.storage.local.set({ [offKey(site)]: true });
