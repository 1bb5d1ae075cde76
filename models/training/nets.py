"""The three networks, made only of layers that OpenCV's dnn module runs quickly."""

from torch import Tensor, nn


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, dilation * ((kernel - 1) // 2), dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.branch = nn.Sequential(*layers)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.branch(x)  # type: ignore[no-any-return]


def finder() -> nn.Sequential:
    """At every fourth pixel: the logit that a die's centre is here, its offset both ways, and its log size."""
    context = _Residual(
        _layer(24, 48, 2),
        _layer(48, 48),
        _layer(48, 48, dilation=2),
        _layer(48, 24, kernel=1),
        nn.Upsample(scale_factor=2),
    )
    head = nn.Conv2d(16, 4, 1)
    nn.init.zeros_(head.weight)
    assert head.bias is not None
    head.bias.data[:], head.bias.data[0] = 0, -4
    return nn.Sequential(_layer(3, 12, 2), _layer(12, 24, 2), _layer(24, 24), context, _layer(24, 16), head)


def classifier() -> nn.Sequential:
    """For a crop: eight verdict logits, the die's offset both ways, its log size, and its lean both ways."""
    return nn.Sequential(
        _layer(3, 24, 2, kernel=4),
        _layer(24, 40, 2),
        _Residual(_layer(40, 40), _layer(40, 40)),
        _layer(40, 64, 2),
        _Residual(_layer(64, 64)),
        _layer(64, 96, 2),
        *_head(96),
    )


def examiner() -> nn.Sequential:
    """Answers as the classifier does, from a wider crop. It can be far larger, since a plain throw does not need it."""
    return nn.Sequential(
        _layer(3, 32, 2, kernel=4),
        _layer(32, 64, 2),
        _Residual(_layer(64, 64), _layer(64, 64)),
        _Residual(_layer(64, 64), _layer(64, 64)),
        _layer(64, 128, 2),
        _Residual(_layer(128, 128), _layer(128, 128)),
        _Residual(_layer(128, 64, kernel=1), _layer(64, 128)),
        _layer(128, 128, 2),
        _Residual(_layer(128, 128)),
        *_head(128),
    )


def _head(channels: int) -> list[nn.Module]:
    return [nn.Flatten(), nn.Linear(channels * 9, 13)]
