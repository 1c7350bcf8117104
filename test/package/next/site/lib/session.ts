export async function getSession(request: Request) {
  return request.headers.get("cookie")?.match(/\bsession=(\w+)/)?.[1];
}
