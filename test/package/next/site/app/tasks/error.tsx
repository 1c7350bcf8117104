"use client";

export default function Failure() {
  return <h1>Something went wrong</h1>;
}
