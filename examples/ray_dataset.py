"""Convert fine-tuning rows on Ray Data, for a data set that has outgrown one machine.

    pip install "ray[data]"
    python examples/ray_dataset.py rows/ converted/ --from openai-chat --to gemini

It joins the cluster that RAY_ADDRESS names, or else starts Ray on this machine. The output is Parquet, with the columns
`input`, `output`, `losses` and `error`. Rows stay JSON text, since Arrow would force one shape on all messages.
"""

import argparse

import ray

import turnwire as tw


def convert(row: dict[str, str], source: tw.FormatName, target: tw.FormatName) -> dict[str, str]:
    converted = {"input": row["text"], "output": "", "losses": "", "error": ""}
    try:
        result = tw.translate_request(row["text"], source, target, transcript=True)
    except tw.ProtocolError as error:
        return converted | {"error": str(error)}
    return converted | {"output": result.json.decode(), "losses": " ".join(loss.code for loss in result.losses)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("input", help="a JSON Lines file, or a directory of them")
    parser.add_argument("output", help="a directory")
    parser.add_argument("--from", dest="source", choices=tw.FORMAT_NAMES, required=True)
    parser.add_argument("--to", dest="target", choices=tw.FORMAT_NAMES, required=True)
    args = parser.parse_args()

    ray.init(include_dashboard=False)
    rows = ray.data.read_text(args.input)
    rows.map(convert, fn_args=(args.source, args.target)).write_parquet(args.output)


if __name__ == "__main__":
    main()
