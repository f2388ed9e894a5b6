"""What apps call a list's column or menu of actions."""

from brow_use.policy.lexicon import Lexicon

ACTIONS = Lexicon(
    en="action, actions, options, operations, menu, manage", de="aktion, aktionen", es="acciones", pt="ações",
    it="azioni", nl="acties", pl="akcje", ru="действия", zh="操作", ko="작업",
)  # fmt: skip
