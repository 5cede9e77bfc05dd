# Consumables. An entry called “Any …” serves an unknown item of that family, such as a Potion of Climbing.
shared:
  - &drink {kind: card, cost: minor, aim: self, keywords: [consumable, potion], prices: [item]}
  - &heal {<<: *drink, keywords: [consumable, potion, healing], prices: [item, {kind: spend, resource: surges}]}

items:
  - name: Potion of Healing
    text: Spend a healing surge, and regain 10 hit points in place of its value.
    mechanics:
      - {<<: *heal, then: [{kind: heal, amount: 10}]}
  - name: Potion of Vitality
    text: Spend a healing surge, and regain 25 hit points in place of its value.
    left: One saving throw against an effect that a save can end.
    mechanics:
      - {<<: *heal, then: [{kind: heal, amount: 25}]}
  - name: Potion of Recovery
    text: Spend a healing surge, and regain 50 hit points in place of its value.
    left: A saving throw against each effect that a save can end.
    mechanics:
      - {<<: *heal, then: [{kind: heal, amount: 50}]}
  - name: Any Potion
    line: its effect is left to the table
    also: [Any Elixir]
    text: It is drunk.
    left: What it does, and any healing surge that it costs.
    mechanics:
      - *drink
  - name: Alchemist's Fire
    also: [Alchemist's Acid, Alchemist's Frost, Holy Water, Tanglefoot Bag, Thunderstone]
    text: It is thrown.
    left: Its attack, whose numbers follow the item’s level.
    mechanics:
      - {<<: *drink, cost: main, keywords: [consumable]}
