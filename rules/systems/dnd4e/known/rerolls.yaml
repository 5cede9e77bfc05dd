features:
  - name: Elven Accuracy
    text: Once an encounter, roll an attack again and keep the new die.
    uses: 1
    returns: short_rest
    mechanics: [{kind: after_roll, only_if: [{kind: tag, among: [attack]}], prices: [$use]}]

  - name: Heroic Effort
    text: Once an encounter, add 4 to an attack roll or a saving throw that you have seen.
    uses: 1
    returns: short_rest
    mechanics: [{kind: after_roll, only_if: [{kind: tag, among: [attack, save]}], how: add, amount: 4, prices: [$use]}]
