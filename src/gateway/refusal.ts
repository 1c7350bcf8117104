/** Why a request goes no further. The message is the response's body, so it quotes nothing sent. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }

  toResponse(): Response {
    return new Response(this.message, {
      status: this.status,
      headers: { "content-type": "text/plain; charset=utf-8", ...this.headers },
    });
  }
}

export function malformed(problem: string): Refusal {
  return new Refusal(400, `The request is malformed: ${problem}.`);
}
