"use client";

export default function Sorry() {
  return <p>Sorry</p>;
}
