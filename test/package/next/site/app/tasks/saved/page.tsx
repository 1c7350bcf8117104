export default function Page() {
  return <h1>Saved</h1>;
}
