import { NavigationComponent } from './navigation-component';
import { PageObject } from './page-object';
import { TicketsPage } from './tickets-page';

/**
 * Are you sure? (/tickets)
 *
 * @screen tickets-are-you-sure
 */
export class AreYouSurePage extends PageObject {
  readonly navigation = new NavigationComponent(this.page);
  readonly heading = this.page.getByRole('heading', { level: 1 });
  readonly yesButton = this.page.getByRole('button', { name: 'Yes', exact: true });

  async yes(): Promise<TicketsPage> {
    await this.yesButton.click();
    return new TicketsPage(this.page);
  }
}
