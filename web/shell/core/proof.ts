/** While the service is away another program may take its port, so the shell asks for proof. */

/** The answer to a challenge that only a service with this capability can give at this port. */
export async function proofFor(
  capability: string,
  port: string,
  challenge: string,
): Promise<string> {
  const bytesOf = (text: string) => new TextEncoder().encode(text);
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', bytesOf(capability), algorithm, false, ['sign']);
  const signature = await crypto.subtle.sign('HMAC', key, bytesOf(`${port}:${challenge}`));
  return [...new Uint8Array(signature)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
