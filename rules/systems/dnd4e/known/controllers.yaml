features:
  # The Essentials printing. The first has an attack roll and the second adds nothing, so both play by their own text.
  - name: Magic Missile
    says: [intelligence modifier force damage, if the implement, enhancement bonus]
    text: It needs no roll, and adds your implement’s enhancement bonus but no other bonus to damage.
    mechanics:
      - kind: card
        then:
          - {kind: damage, amount: "level[1: $number, 11: 3, 21: 5] + int + implement_enhancement", damage_types: [force]}
