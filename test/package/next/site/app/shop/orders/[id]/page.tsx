import { Offers } from "../../Offers";
import { slowQuery } from "../../slowQuery";

type Props = Record<"params" | "searchParams", Promise<Record<string, string>>>;

export default async function Page({ params, searchParams }: Props) {
  await slowQuery();
  return <Offers id="refund" data={{ ...(await params), ...(await searchParams) }} />;
}
