# Consumables. An entry called “Any …” serves an unknown item of that family, such as a Potion of Climbing.
shared:
  - &drink {kind: card, cost: main, aim: allies, most_targets: 1, keywords: [consumable, manipulate, potion], prices: [item]}

items:
  - name: Healing Potion (Minor)
    also: [Minor Healing Potion]
    text: Whoever drinks it regains 1d8 hit points.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 1d8}]}
  - name: Healing Potion (Lesser)
    also: [Lesser Healing Potion]
    text: Whoever drinks it regains 2d8+5 hit points.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 2d8+5}]}
  - name: Healing Potion (Moderate)
    also: [Moderate Healing Potion]
    text: Whoever drinks it regains 3d8+10 hit points.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 3d8+10}]}
  - name: Healing Potion (Greater)
    also: [Greater Healing Potion]
    text: Whoever drinks it regains 6d8+20 hit points.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 6d8+20}]}
  - name: Healing Potion (Major)
    also: [Major Healing Potion]
    text: Whoever drinks it regains 8d8+30 hit points.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - {<<: *drink, then: [{kind: heal, amount: 8d8+30}]}
  - name: Elixir of Life (Minor)
    also: [Minor Elixir of Life]
    text: Whoever drinks it regains 1d6 hit points, and gets +1 to saves against disease and poison for 10 minutes.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - {kind: heal, amount: 1d6}
          - kind: effect
            name: Elixir of Life
            rounds: 100
            modifiers:
              - {to: saves, amount: 1, type: item, only: disease}
              - {to: saves, amount: 1, type: item, only: poison}
  - name: Elixir of Life (Lesser)
    also: [Lesser Elixir of Life]
    text: Whoever drinks it regains 3d6+6 hit points, and gets +1 to saves against disease and poison for 10 minutes.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - {kind: heal, amount: 3d6+6}
          - kind: effect
            name: Elixir of Life
            rounds: 100
            modifiers:
              - {to: saves, amount: 1, type: item, only: disease}
              - {to: saves, amount: 1, type: item, only: poison}
  - name: Elixir of Life (Moderate)
    also: [Moderate Elixir of Life]
    text: Whoever drinks it regains 5d6+12 hit points, and gets +2 to saves against disease and poison for 10 minutes.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - {kind: heal, amount: 5d6+12}
          - kind: effect
            name: Elixir of Life
            rounds: 100
            modifiers:
              - {to: saves, amount: 2, type: item, only: disease}
              - {to: saves, amount: 2, type: item, only: poison}
  - name: Elixir of Life (Greater)
    also: [Greater Elixir of Life]
    text: Whoever drinks it regains 7d6+18 hit points, and gets +2 to saves against disease and poison for 10 minutes.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - {kind: heal, amount: 7d6+18}
          - kind: effect
            name: Elixir of Life
            rounds: 100
            modifiers:
              - {to: saves, amount: 2, type: item, only: disease}
              - {to: saves, amount: 2, type: item, only: poison}
  - name: Elixir of Life (Major)
    also: [Major Elixir of Life]
    text: Whoever drinks it regains 8d6+21 hit points, and gets +3 to saves against disease and poison for 10 minutes.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - {kind: heal, amount: 8d6+21}
          - kind: effect
            name: Elixir of Life
            rounds: 100
            modifiers:
              - {to: saves, amount: 3, type: item, only: disease}
              - {to: saves, amount: 3, type: item, only: poison}
  - name: Elixir of Life (True)
    also: [True Elixir of Life]
    text: Whoever drinks it regains 10d6+27 hit points, and gets +4 to saves against disease and poison for 10 minutes.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - {kind: heal, amount: 10d6+27}
          - kind: effect
            name: Elixir of Life
            rounds: 100
            modifiers:
              - {to: saves, amount: 4, type: item, only: disease}
              - {to: saves, amount: 4, type: item, only: poison}
  - name: Antidote (Lesser)
    also: [Lesser Antidote]
    text: A bonus of +2 to Fortitude saves against poison for 6 hours.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - kind: effect
            name: Antidote
            rounds: 3600
            modifiers:
              - {to: fortitude, amount: 2, type: item, only: poison}
  - name: Antidote (Moderate)
    also: [Moderate Antidote]
    text: A bonus of +3 to Fortitude saves against poison for 6 hours.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - kind: effect
            name: Antidote
            rounds: 3600
            modifiers:
              - {to: fortitude, amount: 3, type: item, only: poison}
  - name: Antidote (Greater)
    also: [Greater Antidote]
    text: A bonus of +4 to Fortitude saves against poison for 6 hours.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - kind: effect
            name: Antidote
            rounds: 3600
            modifiers:
              - {to: fortitude, amount: 4, type: item, only: poison}
  - name: Antiplague (Lesser)
    also: [Lesser Antiplague]
    text: A bonus of +2 to Fortitude saves against disease for a day.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - kind: effect
            name: Antiplague
            rounds: 14400
            modifiers:
              - {to: fortitude, amount: 2, type: item, only: disease}
  - name: Antiplague (Moderate)
    also: [Moderate Antiplague]
    text: A bonus of +3 to Fortitude saves against disease for a day.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - kind: effect
            name: Antiplague
            rounds: 14400
            modifiers:
              - {to: fortitude, amount: 3, type: item, only: disease}
  - name: Antiplague (Greater)
    also: [Greater Antiplague]
    text: A bonus of +4 to Fortitude saves against disease for a day.
    left: Drawing it is another action, unless it is in hand.
    mechanics:
      - <<: *drink
        then:
          - kind: effect
            name: Antiplague
            rounds: 14400
            modifiers:
              - {to: fortitude, amount: 4, type: item, only: disease}
  - name: Any Potion
    line: its effect is left to the table
    also: [Any Elixir, Any Mutagen]
    text: It is drunk.
    left: What it does. Drawing it is another action, unless it is in hand.
    mechanics:
      - *drink
  - name: Any Scroll
    line: its spell is left to the table
    text: Its spell is cast, and it crumbles.
    left: Its spell, which the power library does not have. It is taken to cost two actions.
    mechanics:
      - {<<: *drink, aim: self, count: 2, keywords: [consumable]}
