// Workers use this too, so it imports nothing that needs a page.

/** Fetches as the browser does, but fails if the host answers with an error. */
export async function fetchOK(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}
