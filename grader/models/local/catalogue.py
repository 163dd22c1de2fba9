"""The models that are converted from their publisher's weights, each at a fixed revision."""

from dataclasses import dataclass

from grader.files.models import PinnedFile, PinnedModel


@dataclass(frozen=True)
class Convertible:
    source: PinnedModel
    quantisation: str
    size: int  # bytes, once converted

    @property
    def name(self) -> str:
        return self.source.repository.partition("/")[2]


_SMOLLM3 = PinnedModel(
    "HuggingFaceTB/SmolLM3-3B",
    "a07cc9a04f16550a088caea529712d1d335b0ac1",
    (
        PinnedFile(
            "config.json", 1915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"
        ),
        PinnedFile(
            "tokenizer.json",
            17_208_819,
            "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
        ),
        PinnedFile(
            "model-00001-of-00002.safetensors",
            4_966_315_264,
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
        ),
        PinnedFile(
            "model-00002-of-00002.safetensors",
            1_183_919_744,
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
        ),
    ),
)
_SMOLLM2_TOKENIZER = (
    PinnedFile(
        "tokenizer.json",
        2_104_556,
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    ),
    PinnedFile(
        "tokenizer_config.json",
        3764,
        "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
    ),
)


def _smollm2(
    parameters: str, revision: str, config: tuple[int, str], weights: tuple[int, str]
) -> Convertible:
    files = (PinnedFile("config.json", *config), PinnedFile("model.safetensors", *weights))
    repository = f"HuggingFaceTB/SmolLM2-{parameters}-Instruct"
    source = PinnedModel(repository, revision, files + _SMOLLM2_TOKENIZER)
    return Convertible(source, "Q8_0", round(weights[0] * 8.5 / 16))  # bits for each weight


CATALOGUE = (
    # llama.cpp repacks Q4_0 for the CPU's vector instructions, which speeds up reading.
    Convertible(_SMOLLM3, "Q4_0", 1_870_000_000),
    _smollm2(
        "135M",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        (861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
        (269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
    ),
    _smollm2(
        "360M",
        "a10cc1512eabd3dde888204e902eca88bddb4951",
        (846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
        (723_674_912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
    ),
    _smollm2(
        "1.7B",
        "31b70e2e869a7173562077fd711b654946d38674",
        (908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
        (3_422_777_952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
    ),
)
