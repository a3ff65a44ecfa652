"""What the GM is told, unasked, of lost entries and of copies beside the campaign."""

from contextlib import suppress

from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Outcome
from recorder.campaign.file import CampaignFile
from recorder.files.locating import NoCampaign, is_a_backup, may_be_copies_of
from recorder.store.failures import UNUSABLE_FILE_ERRORS, EntriesLost
from rules.errors import Problem


def add_news_of_copies(handle: CampaignHandle, outcome: Outcome) -> None:
    if isinstance(outcome.problem, (*UNUSABLE_FILE_ERRORS, NoCampaign)):
        _offer_the_record(handle, outcome.problem)
        return
    campaign = handle.opened
    if not (campaign and campaign.store.acknowledged) or is_a_backup(campaign.path):
        return
    with suppress(Problem):
        # A line that was recorded, or was refused for the loss, has already checked for one.
        has_looked = outcome.entry or isinstance(outcome.problem, EntriesLost)
        if not (has_looked or outcome.tells_of_loss) and (loss := campaign.loss()):
            outcome.warnings.append(str(loss))
        if neighbours := may_be_copies_of(campaign.path):
            from recorder.keeping.conflict_copies import news_of_copies

            for news in news_of_copies(campaign.store, neighbours):
                handle.notices.changed(news)


def _offer_the_record(handle: CampaignHandle, problem: Problem) -> None:
    with suppress(Problem):
        if path := handle.rebuildable():
            rebuilds = f"`crewlog merge` rebuilds {path.name} from this machine's record."
            problem.hint = f"{rebuilds} {problem.hint}"


def check_shows_no_lost_secret(campaign: CampaignFile) -> None:
    """Refuse to make anything for the players if lost entries hid something that it would show."""
    if not (loss := campaign.loss()):
        return
    from recorder.keeping.merging.copies import Copy
    from recorder.keeping.merging.hiding import with_secrets_of

    assert campaign.store.acknowledged
    present = Copy("", list(campaign.store.rows()))
    if with_secrets_of(campaign.store.acknowledged.rows(), present)[1]:
        raise EntriesLost(f"{loss.message} The players would see what the lost entries hide.")
