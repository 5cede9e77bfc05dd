"""Fights played out before the table plays them."""

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from combat.simulations import services
from combat.simulations.models import Simulation, State
from rules.simulation.report import Difference, Report
from turnwright.api.base import CampaignRoute
from turnwright.api.responses import FAILS, Created, ResponseBody


class CharacterResult(ResponseBody):
    dropped: float = Field(description="The chance of reaching 0 hit points or fewer.")
    died: float
    hp_left: float = Field(description="The mean, in hit points.")


class SimulationResult(ResponseBody):
    party_wins: float
    draws: float
    mean_rounds: float
    characters: dict[str, CharacterResult]
    report: Report = Field(description="All that the page shows, with margins of error.")


class SimulationProgress(ResponseBody):
    state: State
    failure: str = Field(description="Why it failed.")
    runs: int
    runs_done: int
    seed: int
    result: SimulationResult | None
    compared: SimulationResult | None
    differences: list[Difference]


def _result(report: Report | None) -> SimulationResult | None:
    if not report:
        return None
    return SimulationResult(
        party_wins=report.wins.value,
        draws=report.draws.value,
        mean_rounds=report.rounds.value,
        characters={
            key: CharacterResult(dropped=risk.dropped.value, died=risk.died.value, hp_left=risk.hp_left.value)
            for key, risk in report.characters.items()
        },
        report=report,
    )


def _progress(simulation: Simulation) -> Response:
    found = simulation.findings
    return SimulationProgress(
        state=State(simulation.state),
        failure=simulation.failure,
        runs=simulation.runs,
        runs_done=simulation.runs_done,
        seed=simulation.asked["seed"],
        result=_result(found.result if found else None),
        compared=_result(found.compared if found else None),
        differences=found.differences if found else [],
    ).response()


@extend_schema(tags=["Simulations"])
class Simulations(CampaignRoute):
    @extend_schema(
        summary="Play a fight out many times (GM)",
        request=services.SimulationRequest,
        responses={202: Created, **FAILS},
    )
    def post(self, request: Request, campaign_id: str) -> Response:
        self.require_gm()
        return Created(id=str(services.start(self.campaign, self.body()).pk)).response(202)


@extend_schema(tags=["Simulations"])
class OneSimulation(CampaignRoute):
    @extend_schema(summary="Its figures so far (GM)", responses={200: SimulationProgress, **FAILS})
    def get(self, request: Request, campaign_id: str, simulation_id: str) -> Response:
        self.require_gm()
        return _progress(services.find_simulation(self.campaign, simulation_id))

    @extend_schema(summary="Cancel it (GM)", responses={200: SimulationProgress, **FAILS})
    def delete(self, request: Request, campaign_id: str, simulation_id: str) -> Response:
        self.require_gm()
        services.cancel(simulation := services.find_simulation(self.campaign, simulation_id))
        return _progress(simulation)
