/** What `site.json` says. Each address is relative to the site's first page. */
export interface Site {
  page: string;
  worker: string;
  /** JupyterLite's page, and the paths of the files in it. */
  notebooks: { page: string; files: string[] };
  /** `suffix` ends the names of Pyodide's two modules. */
  pyodide: { folder: string; suffix: string };
  /** What the first page unpacks, and how much it fetches in all. */
  game: { archives: string[]; bytes: number };
  /** What a notebook's kernel unpacks, the packages in that, and those that it takes from Pyodide. */
  kernel: { archives: string[]; unpacked: string[]; packages: string[] };
  courses: { name: string; titles: Record<string, string>; file: string }[];
  labels: Record<string, Record<string, string>>;
}

/** The address of the first page's folder. The scripts are in a folder under it. */
export const HOME = new URL("..", import.meta.url);

export async function fetched(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(new URL(address, HOME), options);
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  return response;
}
